#include<iostream>
using namespace std;
int main(){
int a=0,b=0,tries=1,ok=0;
cout<<"this prints tables"<<endl;
do{
    cout<<"Enter number of rows from 1-9 (attempts "<<tries<<"/3): ";
    cin>>a;
    if(a>=1 and a<=9){ok=1;}
    else{
        cout<<"Invalid number of rows. Must be 1-9. Please try Again."<<endl;
        tries+=1;
    }
}while(ok==0 and tries!=4);
while(ok==1 and tries!=4){
    cout<<"Enter number of columns from 1-9 (attempts "<<tries<<"/3): ";
    cin>>b;
    if(b>=1 and b<=9){ok=2;}
    else{
        cout<<"Invalid number of columns. Must be 1-9. Please try Again."<<endl;
        tries+=1;
    }
}
if(ok!=2){cout<<"Exceeded Attempts."<<endl;}
else{
    for(int t=1;t<4;t++){
        cout<<endl<<"Table "<<t<<endl;
        int p=0;
        while(p<a){
            p+=1;
            int q=0;
            while(q<b){
                q+=1;
                if(t==1){cout<<p<<"\t";}
                if(t==2){cout<<q<<"\t";}
                if(t==3){cout<<p*q<<"\t";}
            }
            cout<<endl;
        }
    }
    cout<<"Congrats"<<endl;
}
return 0;
}
